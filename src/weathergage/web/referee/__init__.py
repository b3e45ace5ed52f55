"""The referee for games with miniatures (/referee)."""

from fastapi import APIRouter

router = APIRouter()
