"""From a piece of work to the pet: `mailbox` puts its signals in order, `courier` sends them.

Agents' hooks run this at each step, so it imports nothing heavy.
"""
