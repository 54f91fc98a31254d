"""`slotbook load`."""

from pathlib import Path

import click

from slotbook import LoadResult, Store
from slotbook._cli.command import StoreCommand, printing_what_was_done
from slotbook._cli.messages import print_warnings
from slotbook._cli.options import region_option, store_option, verbose_option
from slotbook._output import printable, say, warn
from slotbook._wording import counted


@click.command(cls=StoreCommand)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@region_option
@click.option("--project", metavar="PROJECT", help="The project of records that name none.")
@click.option(
    "--valid-from",
    metavar="TIME",
    help="When the hierarchy, policies, settings or storage sizes in these files began to hold: a time, or now.",
)
@store_option
@verbose_option
def load(
    paths: tuple[Path, ...],
    region: str | None,
    project: str | None,
    valid_from: str | None,
    store_path: Path,
    verbose: bool,
) -> None:
    """Add files and folders to the store.

    Each file is recognised by its content: exports of the job, reservation and storage views (JSON, CSV, Parquet,
    Avro, gzip), Cloud Billing's exports and cost table, REST jobs and listings, Cloud Audit Logs, projects and
    folders, reservations, IAM policies and roles. --region and --project fill in what records lack. Loading a file
    again changes nothing, unless its batch is damaged: then it mends the batch.

    \b
    Examples:
      slotbook load jobs.parquet --region us
      slotbook load audit-logs/ projects.json folders.json
      slotbook load billing-export/ cost-table.csv
      slotbook load projects.json --valid-from now
    """
    store = Store(store_path)
    with printing_what_was_done(print_summary):
        print_summary(store.load(paths, region=region, project=project, valid_from=valid_from, verbose=verbose))


def print_summary(result: LoadResult) -> None:
    print_warnings(result.warnings)
    sentences = [f"Mended batch {batch}." for batch in result.mended_batches]
    if result.batch is None:
        sentences = sentences or ["Nothing new to load."]
    else:
        records, files = counted(result.record_count, "record"), counted(result.file_count, "file")
        sentences.append(f"Batch {result.batch}: read {records} from {files}.")
    if result.repeated_file_count:
        sentences.append(f"Skipped {counted(result.repeated_file_count, 'file')} already loaded.")
    if log_record_count := result.skipped_count - result.skipped_bill_row_count:
        sentences.append(f"Skipped {counted(log_record_count, 'log record')} not about a job.")
    if result.skipped_bill_row_count:
        sentences.append(f"Skipped {counted(result.skipped_bill_row_count, 'bill row')} not for BigQuery.")
    say(" ".join(sentences))
    if result.has_set_aside:
        counts = {"file": result.refused_file_count, "record": result.set_aside_record_count}
        warn(f"Set aside {' and '.join(counted(count, noun) for noun, count in counts.items() if count)}:")
        for example in result.set_aside_examples:
            warn(f"  {printable(str(example))}")
        if result.batch and sum(counts.values()) > len(result.set_aside_examples):
            warn(f"See them all: slotbook query 'SELECT * FROM slotbook.set_aside WHERE batch = {result.batch}'")
