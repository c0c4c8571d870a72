"""The menu and the pages that it opens. The game is paused behind them."""
