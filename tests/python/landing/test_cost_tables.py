"""The console's cost table, as people save it."""

import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotbook._landing.bills.notation import Numbers
from slotbook._landing.bills.notes import bill_warnings

FACTS = """Invoice number,4000000001,
Invoice date,2025-06-30,
Billing account ID,000000-AAAAAA-111111,
Currency,EUR,
Currency exchange rate,0.9,
"""
HEADER = (
    "Project ID,Service description,SKU description,Credit type,Cost type,Usage start date,Usage amount,"
    "Unrounded cost (€),Cost (€)\n"
)
BODY = """p,BigQuery,Analysis,,Usage,2025-06-01,"2,000","1,125.004",1125.00
p,Compute Engine,Cores,,Usage,2025-05-31,3,10.5,10.50
p,BigQuery,Analysis,PROMOTION,Usage,2025-06-02,,-25,-25.00
p,,,,Tax,,,211.1,211.10
,,,,Rounding Error,,,-0.004,0.00
"""
TOTAL = ",,,,Total,,,1321.6,1321.60\n"
TABLE = FACTS + HEADER + BODY + TOTAL
SHARED = {
    "invoice_number": "4000000001",
    "invoice_date": "2025-06-30",
    "invoice_month": "2025-06",
    "billing_account_id": "000000-AAAAAA-111111",
    "currency": "EUR",
    "currency_exchange_rate": "0.9",
    "project_id": "p",
    "service_description": "BigQuery",
    "sku_description": "Analysis",
    "cost_type": "Usage",
}
OWN = ("credit_type", "usage_start_date", "usage_amount", "unrounded_cost", "cost")
RECORDS = [
    SHARED | dict(zip(OWN, cells, strict=True))
    for cells in [
        (None, "2025-06-01", "2000", "1125.004", "1125.00"),
        ("PROMOTION", "2025-06-02", None, "-25", "-25.00"),
    ]
]


def saved(change=str, delimiter=",", width=0):
    text = io.StringIO()
    rows = [[*map(change, row), *[""] * (width - len(row))] for row in csv.reader(io.StringIO(TABLE))]
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def with_dates(layout):
    return saved(lambda cell: layout.format(*map(int, cell.split("-"))) if cell.startswith("2025-") else cell)


def with_commas(cell):
    return cell.translate(str.maketrans(".,", ",."))


def reworded(text, english, other):
    for old, new in zip(english.split("|"), other.split("|"), strict=True):
        text = text.replace(old, new)
    return text


WORDS = "Service description|SKU description|Cost type|Unrounded cost (€)|Cost (€)|Currency,|,Usage,|Tax|Total"
FORMS = {
    "as downloaded": TABLE,
    "gzip": gzip.compress(TABLE.encode()),
    "BOM, title and blank lines": "\ufeffOur June\n\n" + FACTS + "\n" + HEADER + BODY + ",,,\n" + TOTAL + "Checked\n",
    "padded by a spreadsheet": saved(width=11),
    "tabs": saved(delimiter="\t"),
    "capitals": TABLE.replace(HEADER, HEADER.upper()).replace("Invoice", "INVOICE"),
    "decimal commas": saved(with_commas, ";"),
    "accounting": TABLE.replace("-25,-25.00", "(25),-€25.00").replace('"1,125.004"', "1\u202f125.004 €"),
    "month first": with_dates("{1}/{2}/{0}"),
    "day first": with_dates("{2}/{1}/25"),
    "dots": with_dates("{2:02}.{1:02}.{0}"),
    "named months": reworded(TABLE, "2025-06-30|2025-06-01", '"June 30, 2025"|1-Jun-25'),
    "day numbers": reworded(TABLE, "2025-06-30|2025-06-01", "45838|45809"),
    "Portuguese": reworded(
        saved(with_commas).replace("-25", "- 25"),
        WORDS,
        "Descrição do serviço|Descrição da SKU|Tipo de custo|Custo não arredondado (€)|Custo (€)"
        "|Moeda,|,Uso,|Tributo|Total",
    ),
    "Japanese": reworded(
        TABLE,
        WORDS,
        "サービスの説明|SKU の説明|費用のタイプ|四捨五入前の費用\uff08€\uff09|費用\uff08€\uff09"
        "|通貨,|,使用量,|税金|合計",
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_same_rows(land, form):
    landed = land(FORMS[form], region=None)
    records = landed.records("cost_tables")
    assert [{name: cell for name, cell in row.items() if not name.startswith("column_")} for row in records] == RECORDS
    assert [position for _, position, _ in landed.rows["cost_tables"]] == [1, 3]
    [file] = landed.files
    assert (file.warnings, file.skipped_count, landed.set_aside) == ([], 3, [])
    [warning] = bill_warnings([file])
    assert "2 bill rows" in warning and "211.096 EUR" in warning


def test_few_columns_and_no_header_lines(land):
    text = "Service ID,SKU description,Usage end date,Cost in micros,Cost (£)\n"
    text += "24E6-581D-38E5,Analysis,2025-07-01,1234567,1.23\n"
    [record] = land(text).records("cost_tables")
    assert [record[name] for name in ("currency", "invoice_month", "unrounded_cost")] == ["GBP", "2025-06", "1.234567"]


@pytest.mark.parametrize(
    ("line", "month"),
    [
        ("Invoice date,2025-07-02", "2025-06"),
        ("Invoice date,2025-07-31", "2025-07"),
        *((f"Invoice month,{text}", "2025-08") for text in ("202508", "2025-08", "August 2025", "Aug-25")),
    ],
)
def test_invoice_month(land, line, month):
    assert land(TABLE.replace("Invoice date,2025-06-30", line)).records("cost_tables")[0]["invoice_month"] == month


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FACTS + HEADER + BODY, "no Total row"),
        (TABLE.replace("p,,,,Tax,,,211.1,211.10\n", ""), "add up to 1,110.500, but its Total row is 1,321.6"),
        ('Total amount due,"€2,000.00"\n' + TABLE, "its total amount due is 2,000.00"),
        (TABLE.replace("Total", "Filtered total"), "filtered in the console"),
        ((HEADER + BODY + TOTAL).replace("€", "$"), "read as USD"),
    ],
)
def test_doubts_get_a_warning(land, text, message):
    [file] = land(text).files
    [warning] = file.warnings
    assert message in warning and file.record_count == 2


def test_usage_with_no_service_is_set_aside(land):
    [(_, position, _, reason)] = land(TABLE.replace("Compute Engine", "")).set_aside
    assert position == 2 and "does not say its service" in reason


FEW = "Service description;SKU description;Usage start date;Cost (€)\nBigQuery;Analysis;"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FEW + "2025-06-01;1.125\n", "ambiguous numbers: 1.125 on line 2"),
        (FEW + "03/04/2025;1\n", "ambiguous dates: 03/04/2025 on line 2"),
        (FEW + ";1\n", "does not show its invoice month"),
        (FEW.replace("€", "kr") + "2025-06-01;1\n", "does not say its currency"),
        (TABLE.replace("10.5,", '"10,5",'), "two notations"),
        (reworded(TABLE, "2025-06-30|2025-05-31", "30/6/2025|5/31/2025"), "two orders"),
        (TABLE.replace("EUR", "GBP"), "two currencies: EUR and GBP"),
        (TABLE.replace("-25,", "#VALUE!,"), "line 9 has the cost '#VALUE!'"),
        (TABLE.replace('"1,125.004"', "1,125.004"), "line 7 has too many cells"),
        (TABLE[: TABLE.index("PROMOTION")], "line 9 has fewer cells"),
        (TABLE[: TABLE.index("125.004")], "cut-off CSV file at line 7"),
        (TABLE + TABLE, "second invoice from line 13"),
        (TABLE.replace("Service description", "Team"), "lacks the column Service description"),
        (TABLE.replace("Unrounded cost (€),Cost (€)", "a,b"), "lacks the column Unrounded cost"),
        (TABLE.encode("cp1252"), "UTF-8"),
        ("Opis usługi,Usługa,Koszt (zł)\nBigQuery,24E6-581D-38E5,1\n", "language to English"),
        ("Service description,Cost (£),Savings programmes (£),Subtotal (£)\nBigQuery,1,0,1\n", "Reports page"),
        ("Service description,SKU ID,Tiered usage start,List price ($)\nBigQuery,1,0,1\n", "list of prices"),
        (FACTS, "summary of an invoice"),
    ],
)
def test_refusal_names_its_cause(land, content, message):
    assert message in land(content).refusal


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.decimals(-(10**13), 10**13, places=6), st.sampled_from([",.", ".,", " ,", "'."]))
def test_no_notation_changes_an_amount(amount, marks):
    text = f"{amount:,f}".translate(str.maketrans(",.", marks))
    numbers = Numbers()
    numbers.see(text, "")
    numbers.settle(expects_points=False)
    assert numbers.read(text) == amount
