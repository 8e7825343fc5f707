"""Characters as an artist might hand them in."""

from PIL import Image, ImageDraw

GREEN, LINE = "#2e8b3a", "#0c2010"
FROG_EYES = [[15, 16, 7, 8], [35, 16, 7, 8]]


def frog(down=0, shut=False):
    """In dark colours, with an outline and a face, on a 56 x 56 canvas."""
    image = Image.new("RGBA", (56, 56))
    draw = ImageDraw.Draw(image)
    draw.ellipse((6, 20 + down, 50, 53 + down), GREEN, LINE)
    for x in (11, 31):
        draw.ellipse((x, 12 + down, x + 14, 26 + down), GREEN, LINE)
        draw.rectangle((x + 2, 22 + down, x + 12, 28 + down), GREEN)
        if shut:
            draw.line((x + 4, 20 + down, x + 10, 20 + down), LINE)
        else:
            draw.ellipse((x + 4, 16 + down, x + 10, 23 + down), LINE)
            draw.rectangle((x + 5, 18 + down, x + 6, 19 + down), "white")
    draw.ellipse((17, 39 + down, 39, 51 + down), "#e0f0b0")
    draw.arc((16, 24 + down, 40, 35 + down), 20, 160, LINE)
    return image


def blob(fill="white", paper=(0, 0, 0, 0), marks=None):
    """A round body, which has eyes if they are given a colour."""
    image = Image.new("RGBA", (48, 52), paper)
    draw = ImageDraw.Draw(image)
    draw.ellipse((2, 4, 45, 50), fill)
    for x in (14, 30) if marks else ():
        draw.rectangle((x, 20, x + 3, 25), marks)
    return image


def enlarged(image, times):
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def save_gif(path, frames, milliseconds=200):
    first, *rest = frames
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, disposal=2)
