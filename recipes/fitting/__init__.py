"""The steps that fit what ships to an encoder: the space, the finder, the heads and the rest."""
