"""The page on which any game is played, and its /ui routes. Each game fills it through its Table."""

from fastapi import APIRouter

from weathergage.web.table import deciding, playing, watching

router = APIRouter()
router.include_router(watching.router)
router.include_router(deciding.router, prefix="/ui/games/{id}")
router.include_router(playing.router, prefix="/ui/games/{id}")
