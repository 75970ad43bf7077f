"""The invented users that calibrate the commands."""

from pathlib import Path

VALIDATION_USERS = sorted(Path(__file__).parent.glob("*.yaml"))

# Subjects on which none of them has a to-do. Model-written.
_UNRELATED = """archery, sheep shearing, jury duty, surfing, tattoo, origami, bagpipes, court hearing,
    aquarium, election campaign, jigsaw, funeral, sewing, kayaking, solar panels, comics, military service,
    skateboard, woodcarving, church, adoption, fencing, shader compiler, campsite, halloween costume, ballet,
    telescope, boat mooring, poker night, animation"""
UNRELATED_QUERIES = [query.strip() for query in _UNRELATED.split(",")]
