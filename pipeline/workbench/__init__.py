"""`gridproof edit`: the site's editor and game on this computer, with the engines behind them."""
