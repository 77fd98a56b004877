from tests.cli import shop
from tests.cli.files import write


def test_each_file_gets_a_line_whatever_the_others_do(flatbind):
    data = shop.stock()
    write("cut\x1b", data[:200])
    result = flatbind("verify -s shop.fbs cut\x1b absent shop.bin", 1)
    cut, absent, good = result.output.splitlines()
    assert cut.startswith("cut\\x1b: FAILED: ") and "byte offset" in cut
    assert absent == "absent: FAILED: No such file or directory"
    assert good == "shop.bin: ok: shop.fbs"


def test_a_missing_required_field_fails(flatbind):
    shop.stock()
    write("new.fbs", shop.SCHEMA.replace("next: Shop", "next: Shop (required)"))
    output = flatbind("verify -s new.fbs shop.bin", 1).output
    assert "next: this required field is missing" in output


def test_keys_out_of_order_fail(flatbind):
    write("shop.bin", shop.stock().replace(b"item 000", b"item 999"))
    output = flatbind("verify -s shop.fbs shop.bin", 1).output
    assert "items: not sorted by its key" in output


def test_a_damaged_flexbuffer_fails_but_one_without_json_does_not(flatbind):
    shop.stock(extra=b"\x02ab\x02\x64\x01")  # A blob.
    flatbind("verify -s shop.fbs shop.bin")
    shop.stock(extra=b"\x7f\x28\x01")  # A vector that starts before the buffer.
    output = flatbind("verify -s shop.fbs shop.bin", 1).output
    assert "extra: the flexbuffer is damaged" in output


def test_a_union_tag_without_its_struct_fails(flatbind, tmp_path):
    schema = "struct S { n: int; } union U { S, T } table T { u: U; } root_type T;"
    (tmp_path / "u.fbs").write_text(schema)
    for member, status in (("T", 0), ("S", 1)):
        flatbind("pack - -s u.fbs -o u.bin", input=f"{{u_type: {member}}}")
        output = flatbind("verify -s u.fbs u.bin", status).output
    assert "u: its tag names a struct, but none is stored" in output


def test_a_wrong_checksum_fails(flatbind):
    log = shop.module(shop.LAYOUT, "log.layout")
    data = log.Log(entries=[log.Entry(tag=2, value=[7, 8])]).encode()
    flatbind("verify -s log.layout -", input=data)
    output = flatbind("verify -s log.layout -", 1, input=data[:-1] + b"!").output
    assert output.startswith("standard input: FAILED: wrong checksum: Log.crc is ")


def test_unknown_data_is_reported_and_fails_if_strict(flatbind):
    shop.newer_stock()
    finding = "unknown data: items[1]: Item has unknown slot 4"
    assert finding in flatbind("verify -s shop.fbs shop.bin").output
    assert finding in flatbind("verify -s shop.fbs shop.bin --strict", 1).output
