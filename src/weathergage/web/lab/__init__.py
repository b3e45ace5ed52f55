"""The playtest lab (/lab)."""

from fastapi import APIRouter

router = APIRouter()
