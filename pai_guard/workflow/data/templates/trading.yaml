version: 1
mission: Trade a strategy whose edge survives costs and unseen data
goals:
  - Collect clean price history, free of survivorship bias
  - Backtest one strategy out of sample, with fees and slippage
  - Enforce position limits and a daily loss stop in code
  - Paper trade until live results match the backtest
challenges:
  - A backtest can fit noise and still look convincing
  - Data from the future leaks into signals unnoticed
  - Markets change, and an edge fades
