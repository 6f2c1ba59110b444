"""The techniques. Each takes a position, and yields the steps that its evidence supports.

None of them sees the answer. A step's probability is that of the evidence which its reason names.
"""
