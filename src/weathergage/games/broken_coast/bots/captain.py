from weathergage.engine.playout import Captain
from weathergage.engine.state import Action
from weathergage.games.broken_coast.bots.rookie import Rookie
from weathergage.games.broken_coast.rules.state import Coast


class CoastCaptain(Captain[Coast]):
    def decide(self, state: Coast) -> Action[Coast]:
        return Rookie().decide(state)
