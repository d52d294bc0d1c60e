"""Walkthroughs and hints, their wording, and the verifier that replays them."""
