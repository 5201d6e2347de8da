"""The same task in two dialects, after Gupta et al.'s AAVENUE."""
