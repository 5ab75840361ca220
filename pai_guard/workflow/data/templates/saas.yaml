version: 1
mission: Launch a service that customers pay for and keep using
goals:
  - Confirm the problem with ten prospective customers
  - Ship the smallest product that solves it
  - Add sign-in, billing and separation of tenants' data
  - Measure activation and churn, and act on the worse one
challenges:
  - Features pile up before anyone has asked for them
  - Winning a customer may cost more than the customer pays
  - One leak between tenants ends their trust
