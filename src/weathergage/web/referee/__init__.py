"""The referee for games with miniatures (/referee)."""

from fastapi import APIRouter

from weathergage.web.referee import refereeing, setting_up

router = APIRouter()
router.include_router(setting_up.router)
router.include_router(refereeing.router)
