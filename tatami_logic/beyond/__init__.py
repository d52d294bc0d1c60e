"""What a stuck board needs: two techniques that the game doesn't teach.

They only remove candidates, and never earn `logic`, a tier or a difficulty.
"""
