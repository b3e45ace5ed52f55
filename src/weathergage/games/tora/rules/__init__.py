"""The rules themselves. mypyc compiles this folder, so it holds plain classes only."""
