"""The shipyard (/shipyard) and the odds page (/odds)."""

from fastapi import APIRouter

router = APIRouter()
