"""What a load says about its bills. An export comes in many shards, so each thing is said once for them all."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from slotbook._landing.inputs import Bill, InputFile
from slotbook._wording import counted, listed


def bill_warnings(files: list[InputFile]) -> Iterator[str]:
    bills = [(file, file.bill) for file in files if file.bill]

    def named(holds: Callable[[InputFile, Bill], object]) -> str:
        return listed([file.label for file, bill in bills if holds(file, bill)], most=3)

    if names := named(lambda file, _: not file.record_count):
        yield f"No row in {names} is a charge for BigQuery, so nothing is loaded from there."
    if names := named(lambda file, bill: file.record_count and bill.lacks_credits):
        yield f"There is no credits column in {names}, so those costs are before credits and may exceed the invoice."
    if names := named(lambda _, bill: bill.has_repeated_costs):
        yield (
            f"Rows of {names} repeat a cost for each label or credit, and were joined. Two charges that differ only "
            "in those look like one, so for an exact total export the table without UNNEST."
        )
    if count := sum(bill.serviceless_count for _, bill in bills):
        totals: dict[str, Decimal] = {}
        for _, bill in bills:
            for currency, cost in bill.serviceless_costs.items():
                totals[currency] = totals.get(currency, Decimal(0)) + cost
        amounts = " and ".join(f"{cost:,f} {currency}".strip() for currency, cost in sorted(totals.items()))
        yield (
            f"Left out {counted(count, 'bill row')} with no service, such as tax or rounding, for {amounts} in all. "
            "The bill does not say how much of that is BigQuery's."
        )
