"""A scene as an SVG element inside a page."""

from collections.abc import Mapping

from markupsafe import Markup, escape

from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Scene


def inline_svg(scene: Scene, label: str | None = None, style: str = "") -> Markup:
    """Without a label the picture is decoration, and screen readers pass over it.

    `style` is for a page that lacks the site's style sheet.
    """
    attributes = {
        "class": "picture",
        "viewBox": _numbers(scene.left, scene.top, scene.width, scene.height),
        "style": f"--columns:{scene.width:g};--rows:{scene.height:g}{style and ';'}{style}",
    } | ({"role": "img", "aria-label": label} if label else {"aria-hidden": "true"})
    return Markup(_element("svg", attributes, "".join(map(_group, scene.groups))))


def _group(group: Group) -> str:
    content = "".join(map(_mark, group.marks))
    attributes = {**group.attributes, **({"visibility": "hidden"} if group.is_hint else {})}
    return _element("g", attributes, content) if attributes else content


def _mark(mark: Mark) -> str:
    match mark:
        case Label((x, y), text, size, colour, runs_upwards):
            # Browsers round tiny font sizes, so the text is set large and scaled down.
            transform = f"translate({_numbers(x, y)}) scale({size / 100:g})" + " rotate(-90)" * runs_upwards
            return _element("text", {"transform": transform, "fill": colour}, str(escape(text)))
        case Lines(lines, stroke, width, fill):
            ending = "Z" if fill else ""
            path = "".join("M" + " ".join(_numbers(*point) for point in line) + ending for line in lines)
        case Discs(centres, radius, fill, stroke, width):
            arc = f"a{radius:g} {radius:g} 0 1 0"
            circle = f"{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"
            path = "".join(f"M{_numbers(x - radius, y)}{circle}" for x, y in centres)
    attributes = {"d": path, "fill": fill or "none", "stroke": stroke, "stroke-width": f"{width:g}"}
    return _element("path", attributes) if path else ""


def _element(name: str, attributes: Mapping[str, object], content: str = "") -> str:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>{content}</{name}>"


def _numbers(*numbers: float) -> str:
    return " ".join(f"{number:g}" for number in numbers)
