"""The computer players of Blitzkrieg France.

`cadet` works on the real rules, a move at a time. The stronger players of `levels` search whole plans on
`fast_model`, and judge where they lead with a value network over `features`.
"""
