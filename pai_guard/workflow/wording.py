"""Small pieces of text that several reports share."""

import time


def duration(seconds: float) -> str:
    """42s, 3m05s or 2h10m."""
    minutes, rest = divmod(max(0, round(seconds)), 60)
    if minutes >= 60:
        return f"{minutes // 60}h{minutes % 60:02}m".removesuffix("00m")
    return f"{minutes}m{rest:02}s".removesuffix("00s") if minutes else f"{rest}s"


def moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
