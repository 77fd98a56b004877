"""A small format for the commands that read data, and a later version of it."""

import flatbind

from tests.cli.files import write

SCHEMA = """
namespace shop;
enum Size : byte { Small, Large }
enum Days : ubyte (bit_flags) { Sat, Sun }
struct Point { x: short; y: short; }
table Book { title: string; }
table Tool { weight: float; }
union Detail { Book, Tool }
table Item { name: string (key); size: Size; detail: Detail; }
table Shop {
  name: string;
  open: Days;
  class: int = 3;
  items: [Item];
  prices: [float];
  shelves: [Point];
  sizes: [Size];
  next: Shop;
  other: Shop;
  extra: [ubyte] (flexbuffer);
}
root_type Shop;
file_identifier "SHOP";
"""
NEWER = SCHEMA.replace("detail: Detail; }", "detail: Detail; stock: int; }")

LAYOUT = """
record Entry { tag: ubyte; value: choice (tag) { 1: float; 2: [ushort: 2]; }; }
record Log {
  magic "LOG1";
  crc: uint;
  span (crc32: crc) { count: ubyte; entries: [Entry] (count: count); }
}
root_type Log;
"""


def module(text=SCHEMA, name="shop.fbs"):
    return flatbind.load_schema(write(name, text))


def stock(items=2, **fields):
    """Writes shop.fbs and shop.bin, and returns the data."""
    shop = module()
    defaults = {
        "name": "Corner",
        "open": shop.Days.Sat | shop.Days.Sun,
        "items": [
            shop.Item(name=f"item {n:03}", size=n % 2, detail=shop.Tool(weight=n / 10))
            for n in range(items)
        ],
        "prices": [n / 10 for n in range(1000)],
        "shelves": [shop.Point(x=1, y=2), shop.Point(x=3, y=4)],
    }
    data = shop.Shop(**defaults | fields).encode()
    write("shop.bin", data)
    return data


def newer_stock(items=2):
    """Like `stock`, but the last item has a field that shop.fbs lacks."""
    module()
    newer = module(NEWER, "newer.fbs")
    goods = [newer.Item(name=f"item {n:03}") for n in range(items)]
    goods[-1].stock = 9
    write("shop.bin", newer.Shop(items=goods).encode())
