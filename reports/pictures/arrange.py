"""Putting scenes together into larger ones."""

from collections.abc import Iterable, Sequence

from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Point, Scene


def placed(scene: Scene, left: float = 0, top: float = 0, scale: float = 1) -> Scene:
    """What is seen of the scene, scaled, with its top left corner at (left, top)."""

    def moved(point: Point) -> Point:
        return left + scale * (point[0] - scene.left), top + scale * (point[1] - scene.top)

    def redrawn(mark: Mark) -> Mark:
        match mark:
            case Label():
                return mark._replace(centre=moved(mark.centre), size=scale * mark.size)
            case Lines():
                lines = [list(map(moved, line)) for line in mark.lines]
                return mark._replace(lines=lines, width=scale * mark.width)
            case Discs():
                centres = list(map(moved, mark.centres))
                return mark._replace(centres=centres, radius=scale * mark.radius, width=scale * mark.width)

    marks = list(map(redrawn, scene.marks))
    return Scene(left, top, scale * scene.width, scale * scene.height, [Group(marks)])


def centred(scene: Scene, width: float) -> Scene:
    spare = (width - scene.width) / 2
    return scene.padded(left=spare, right=spare)


def beside(scenes: Sequence[Scene], gap: float = 0, *, align: float = 0.5) -> Scene:
    """From left to right. `align` is 0 for their tops, 0.5 for their middles and 1 for their bottoms."""
    height, left = max(scene.height for scene in scenes), 0.0
    groups: list[Group] = []
    for scene in scenes:
        groups += placed(scene, left, align * (height - scene.height)).groups
        left += scene.width + gap
    return Scene(0, 0, left - gap, height, groups)


def stacked(scenes: Sequence[Scene]) -> Scene:
    """From top to bottom, with their left sides in line."""
    top = 0.0
    groups: list[Group] = []
    for scene in scenes:
        groups += placed(scene, 0, top).groups
        top += scene.height
    return Scene(0, 0, max((scene.width for scene in scenes), default=0), top, groups)


def flowed(scenes: Iterable[Scene], width: float, gap: float, *, align: float = 0.5) -> list[Scene]:
    """Rows that are filled like lines of text. A scene wider than `width` is shrunk."""
    rows: list[list[Scene]] = []
    room = 0.0
    for scene in scenes:
        fitted = placed(scene, scale=min(1, width / scene.width))
        if not rows or fitted.width > room:
            rows.append([])
            room = width
        rows[-1].append(fitted)
        room -= fitted.width + gap
    return [beside(row, gap, align=align) for row in rows]
