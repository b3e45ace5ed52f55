"""This game's own players. mypyc compiles this folder."""
