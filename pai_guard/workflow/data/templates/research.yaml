version: 1
mission: Answer one open question with evidence that others can reproduce
goals:
  - Survey earlier work and state what is still unknown
  - Write down the hypothesis and what would refute it
  - Run the experiments against a strong baseline
  - Publish the findings with their code, data and limits
challenges:
  - Results that agree with the hypothesis get less scrutiny
  - Small samples make chance look like an effect
  - The question widens faster than it is answered
