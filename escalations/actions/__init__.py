"""Every change to the queue. Pages and the API both come through here, so they keep the same rules."""
