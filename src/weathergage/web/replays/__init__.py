"""Replays of an uploaded record (/replays) or a stored battle (/replays/{game id})."""

from fastapi import APIRouter

router = APIRouter()
