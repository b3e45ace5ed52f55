"""Ship cards."""

from weathergage.engine.cards import Card, Note, Track
from weathergage.games.broken_coast.rules.book import TRACK_NAMES, Book, Feat, Profile, Weapon
from weathergage.games.broken_coast.rules.hexes import SIDES
from weathergage.games.broken_coast.rules.state import Coast, Ship
from weathergage.games.broken_coast.words import count


def card(state: Coast, ship: Ship) -> Card:
    profile = ship.profile
    notes = [upgrade_note(state.book, id) for id in profile.upgrades]
    if profile.special:
        notes.append(weapon_note(profile.special))
    if profile.feat:
        notes.append(feat_note(profile.feat))
        notes[-1]["used"] = ship.feat_used
    if profile.fort:
        notes.append(
            {"title": "Fort", "text": "Both batteries fire all round. Never raked or boarded.", "rule": "B33"}
        )
    return {
        "id": ship.id,
        "name": ship.name,
        "side": ship.side,
        "faction": profile.faction,
        "kind": profile.class_name,
        "unit": ship.id,
        "cost": profile.cost,
        "fate": ship.fate,
        "status": [] if ship.fate else _status(state, ship),
        "stats": _stats(ship),
        "sections": [
            {"title": "Ship", "tracks": _frame(ship)},
            {"title": "Gun/crew", "tracks": _weapons(ship)},
        ],
        "notes": notes,
    }


def _stats(ship: Ship) -> list[tuple[str, str]]:
    profile = ship.profile
    if profile.fort:
        return []
    _, close, reach, run = [0] * 4 if ship.dismasted() else profile.figures[ship.masts_lost()]
    figures = [("Running", run), ("Reaching", reach), ("Close-hauled", close), ("Turns", profile.turns)]
    return [("Rig", profile.rig), *((label, str(figure)) for label, figure in figures)]


def _status(state: Coast, ship: Ship) -> list[str]:
    flags = {
        count(ship.troubles(), "trouble"): ship.troubles(),
        "dismasted": ship.dismasted(),
        "already scored": ship.scored,
        "grappled": state.grappled(ship),
        "engine useless": ship.profile.engine and not ship.engine(),
        "in mist": state.mist_on(ship, ship.bow, ship.stern),
        f"+{ship.rallied} boarding dice": ship.rallied,
        **{f"{name} fired": not loaded for name, loaded in zip(SIDES, ship.loaded, strict=True)},
    }
    return [text for text, holds in flags.items() if holds]


def _frame(ship: Ship) -> list[Track]:
    profile, lost = ship.profile, ship.tracks()
    hull: Track = {"id": "hull", "label": "Hull", "boxes": profile.hull, "lost": lost["hull"]}
    hull["note"] = f"a trouble at {(profile.hull + 1) // 2}"
    rigging: Track = {"id": "rigging", "label": "Rigging", "boxes": profile.rigging, "lost": lost["rigging"]}
    wreckage = f" and −{count(profile.wreckage, 'gun')} a side" if profile.wreckage else ""
    rigging["note"] = f"−1 speed{wreckage} for every {profile.rigging_a_mast}"
    if profile.torn >= 0:
        rigging["note"] += f"; a trouble at {profile.rigging - profile.torn}"
    return [hull] if profile.fort else [hull, rigging]


def _weapons(ship: Ship) -> list[Track]:
    profile: Profile = ship.profile
    kinds = [("guns", profile.guns - profile.specials, ship.guns)]
    if profile.special:
        kinds.insert(0, (profile.special.id, profile.specials, ship.specials))
    return [
        {
            "id": f"{name}-{kind}",
            "label": f"{name.title()} {kind}",
            "boxes": boxes,
            "lost": boxes - left[side],
        }
        for side, name in enumerate(SIDES)
        for kind, boxes, left in kinds
        if boxes
    ]


def upgrade_note(book: Book, id: str) -> Note:
    upgrade = book.data["upgrades"][id]
    points = count(upgrade["engine"], "movement point")
    effects = {
        "engine": f"{points} on the Steam chit, until half its hull is lost.",
        "hull": f"{upgrade['hull']:+} hull.",
        "gun_dice": f"{upgrade['gun_dice']:+} to the dice in each broadside of guns.",
        "boarding_bonus": f"Hits on {max(2, book.data['boarding']['hits_on'] - upgrade['boarding_bonus'])}+ "
        "in a boarding round.",
        "speed": f"{upgrade['speed']:+} speed.",
        "turns": f"{upgrade['turns']:+} to its turns in a move.",
        "fearless": "Never strikes. The enemy scores it once it is dismasted.",
        "feat": f"Grants the feat {book.feats[upgrade['feat']].name}." if "feat" in upgrade else "",
    }
    text = " ".join(words for effect, words in effects.items() if upgrade.get(effect))
    rule = "B22" if upgrade["engine"] else "B27" if upgrade["fearless"] else "B24"
    return {"title": upgrade["name"], "text": text or "No effect.", "rule": rule}


def weapon_note(weapon: Weapon) -> Note:
    if weapon.lobbed:
        text = (
            f"Range {weapon.least_range} to {weapon.range}. A {weapon.hits_on} hits for {weapon.damage}; "
            f"any other shell scatters one hex, and hits for {weapon.scatter_damage}."
        )
    else:
        text = f"Range {weapon.range}, {count(weapon.dice, 'die', 'dice')} each."
        if weapon.backfire_on:
            text += f" On a {weapon.backfire_on} the firer takes D{weapon.backfire_die} hull."
    return {"title": weapon.id.title(), "text": text, "rule": weapon.rule}


def feat_note(feat: Feat) -> Note:
    damage = f"D{feat.die}{f'+{feat.damage}' if feat.damage else ''} {TRACK_NAMES[feat.track]}"
    text = {
        "blast": f"{damage} to every ship within {feat.reach} that is not of its faction.",
        "mist": f"Lay two hexes of mist within {feat.reach}. Ships of other factions that start a move in it "
        f"lose {feat.damage} {TRACK_NAMES[feat.track]}.",
        "shot": f"One shot in either broadside's arc, range {feat.reach}: {damage} on {feat.hits_on}+.",
        "rally": f"Friends of its faction within {feat.reach}, itself too, roll {feat.boarding_dice} more "
        "boarding dice this turn.",
    }[feat.kind]
    spends = f" It spends {feat.spends} gun/crew." if feat.spends else ""
    return {"title": f"Feat: {feat.name}", "text": text + spends, "rule": feat.rule}
