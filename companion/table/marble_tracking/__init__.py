"""Following the marbles. Sensors know only full or empty, and the game stays the truth.

So two marbles that change places read the same as before. A marble that is only lifted reads like
an aggravation made too fast to see, which is why that move waits for the victim to reach its Base.
"""
