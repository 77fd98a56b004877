import struct
import sys
from pathlib import Path

import pytest
from flatbind.formats import armnn

from tests.cli import shop
from tests.cli.files import write
from tests.project.support import run


@pytest.fixture
def show(flatbind):
    def run(arguments="", status=0, **options):
        return flatbind(f"show shop.bin -s shop.fbs {arguments}", status, **options)

    return run


def test_a_small_file_is_shown_whole(show):
    data = shop.stock()
    assert show().output.splitlines() == [
        f"Shop  (shop.fbs, {len(data) / 1000:.1f} kB)",
        '  name: "Corner"',
        "  open: Sat|Sun",
        "  class: 3",
        "  items: Item[2]",
        '    [0]: {name: "item 000", detail: Tool {}}',
        '    [1]: {name: "item 001", size: Large, detail: Tool {weight: 0.1}}',
        "  prices: float[1000] 0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, ...",
        "  shelves: [{x: 1, y: 2}, {x: 3, y: 4}]",
        "  sizes: []",
        "  next: absent",
        "  other: absent",
        "  extra: []",
    ]


def test_a_long_list_is_folded_to_fill_one_page(show):
    shop.stock(500, name="long " * 100)
    lines = show().output.splitlines()
    assert len(lines) == 47 and max(map(len, lines)) <= 100
    shown = sum(line.startswith("    [") for line in lines)
    assert f"    ... {500 - shown} more" in lines
    assert "(500 characters)" in lines[1]
    assert '"item 499"' in show("--all").output


def test_depth_limits_what_opens(show):
    shop.stock(500)
    assert len(show("--depth 0").output.splitlines()) == 1
    assert "  items: Item[500]\n  prices:" in show("--depth 1").output
    assert "    ... 490 more\n" in show("--depth 2").output


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("name", "Corner\n"),
        ("class", "3\n"),
        ("class_", "3\n"),
        ("next", "absent\n"),
        ("items[-1].size", "Large\n"),
        (".items.1.detail.weight", "0.1\n"),
        ("items[1].detail_type", "Tool\n"),
        ("items[1].detail", "Tool\n  weight: 0.1\n"),
        ("shelves[1:]", "Point[1]\n  [1]: {x: 3, y: 4}\n"),
        ("prices[998]", "99.8\n"),
        ("prices[9:12]", "float[3]\n   [9] 0.9 1.0 1.1\n"),
    ],
)
def test_a_path_picks_a_part(show, path, expected):
    shop.stock()
    assert show(path).output == expected


def test_a_long_vector_is_cut_unless_all_is_asked_for(show):
    shop.stock()
    assert show("prices").output.endswith("  ... 744 more\n")
    assert show("prices --all").output.endswith(" 99.8 99.9\n")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("items[0].sise", "Did you mean 'size'?\nIts fields: name, size, detail_type,"),
        ("items[2]", "it has items[0] to items[1]"),
        ("items.name", "it has items[0] to items[1]"),
        ("items[0:1].name", "this slice of items has only the elements [0] to [0]"),
        ("extra.key", "extra is a flexbuffer"),
        ("[0]", "Shop is not a list"),
        ("sizes[0]", "sizes is empty"),
        ("next.name", "next is absent"),
        ("name.first", "name is a single value"),
        ("items[x]", "cannot read the path from '[x]'"),
        ("items --raw out", "items is not a vector of fixed-size values"),
    ],
)
def test_a_wrong_path_is_explained(show, path, message):
    shop.stock()
    assert message in show(path, 1).stderr


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("prices", struct.pack("<1000f", *(n / 10 for n in range(1000)))),
        ("prices[5:6]", struct.pack("<f", 0.5)),
        ("prices[6:5]", b""),
        ("shelves", struct.pack("<4h", 1, 2, 3, 4)),
        ("shelves[-1:]", struct.pack("<2h", 3, 4)),
        ("sizes", b"\1\0"),
        ("name", b"Corner"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_raw_saves_the_stored_bytes(show, path, expected):
    shop.stock(sizes=[1, 0])
    show(f"{path} --raw out.bin")
    assert Path("out.bin").read_bytes() == expected
    assert show(f"{path} --raw -").stdout_bytes == expected


def test_unknown_data_is_marked_even_where_it_is_folded_away(show):
    shop.newer_stock(3)
    assert "  ! unknown data" in show().output
    assert show("items[2]").output.splitlines()[1] == (
        "  ! unknown data: Item has unknown slot 4"
    )
    assert "unknown" not in show("items[1]").output
    assert "unknown" not in show("items[:2]").output
    assert "unknown slot 4" in show("items[1:]").output
    shop.newer_stock(500)
    assert "! unknown data at [499]: Item has unknown slot 4" in show().output


def test_a_file_that_is_damaged_all_over_gets_its_first_error(show):
    write("shop.bin", shop.stock(500).replace(b"\x08\0\0\0item", b"\xff\xff\1\0item"))
    result = show("--all", 1)
    assert "items[0].name: " in result.stderr and not result.stdout


def test_what_is_left_of_a_damaged_file_is_shown(show):
    data = shop.stock()
    write("shop.bin", data.replace(b"\x08\0\0\0item 001", b"\xff\xff\0\0item 001"))
    result = show("", 1)
    assert '"item 000"' in result.stdout and "name: <damaged>" in result.stdout
    assert "items[1].name: " in result.stderr
    assert show("items[0].name").output == "item 000\n"
    assert "items[1].name" in show("items[1].name", 1).stderr


@pytest.mark.parametrize("path", ["", "name", "--all"])
def test_control_characters_do_not_reach_the_terminal(show, path):
    shop.stock(name="é\x1b]0;x\x07\x9b\u202e\r\udcff")
    output = show(path, color=True).output
    assert "é\\x1b]0;x\\x07\\x9b\\u202e\\r\\udcff" in output


def test_colour_is_for_terminals_that_want_it(show):
    shop.stock()
    assert "\x1b[" in show(color=True, env={"NO_COLOR": ""}).output
    assert "\x1b[" not in show(color=True, env={"NO_COLOR": "1"}).output


@pytest.mark.parametrize("arguments", ["", "--depth 90", "--all"])
def test_tables_that_each_point_twice_at_the_next_are_refused(show, arguments):
    shop.module()
    vtable = struct.pack("<12H", 24, 12, 0, 0, 0, 0, 0, 0, 0, 4, 8, 0)
    data = struct.pack("<I4s", 36, b"SHOP") + vtable + struct.pack("<2H", 4, 4)
    for _ in range(80):
        data += struct.pack("<iII", len(data) - 8, 8, 4)
    write("shop.bin", data + struct.pack("<i", len(data) - 32))
    assert "work limit" in show(arguments, 1).stderr


def test_a_layout_is_shown_like_a_schema(flatbind):
    log = shop.module(shop.LAYOUT, "log.layout")
    entries = [log.Entry(tag=1, value=0.1), log.Entry(tag=2, value=[7, 8])]
    log.save(log.Log(entries=entries), "log.bin")
    output = flatbind("show log.bin -s log.layout").output
    assert "entries: [{tag: 1, value: 0.1}, {tag: 2, value: [7, 8]}]" in output
    result = flatbind("show log.bin -s log.layout entries[1].value --raw -")
    assert result.stdout_bytes == b"\7\0\10\0"


def test_a_bundled_format_needs_no_part_of_the_generator(tmp_path):
    armnn.save(armnn.SerializedGraph(inputIds=[7]), tmp_path / "net")
    code = (
        "import sys; from flatbind.cli import main;"
        "main(['show', 'net', 'inputIds[0]'], standalone_mode=False);"
        "print({'lark', 'jinja2', 'black'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", code, cwd=tmp_path) == "7\nset()\n"


def test_an_unknown_member_is_not_called_absent(show):
    shop.module()
    newer = shop.module(
        shop.SCHEMA.replace("Book, Tool", "Book, Tool, Item"), "new.fbs"
    )
    items = [newer.Item(name="a", detail=newer.Item(name="")), newer.Item(name="b")]
    write("shop.bin", newer.Shop(items=items).encode())
    assert "Detail has no member with tag 3" in show("items[0].detail").output
    assert show("items[1].detail").output == "absent\n"


def test_an_absent_union_is_shown_without_reading_its_neighbours(show):
    module = shop.module()
    data = module.Shop(items=[module.Item(name="item")]).encode()
    write("shop.bin", data.replace(b"\4\0\0\0item", b"\xff\xff\0\0item"))
    show("items[0].name", 1)
    assert show("items[0].detail").output == "absent\n"
