"""Refuses files whose records lack a region or a project that no flag supplies."""

from collections.abc import Collection

from slotbook._landing.manifest import Flags

_NO_REGION = "does not say which region it is from. Load it with --region, such as --region us"
_NO_PROJECT = "does not say which project its records belong to. Load it with --project"


def export_refusal(kind: str, columns: Collection[str], flags: Flags) -> str | None:
    if kind == "billing_exports":
        return None
    # A reservation's id holds its project and region.
    if kind == "reservation_timeline_exports" and "reservation_id" in columns:
        return None
    lacks_region = not (flags.region or "region" in columns or "location" in columns)
    lacks_project = not (
        flags.project or any(name in columns for name in ("project_id", "table_catalog", "catalog_name"))
    )
    return _refusal(lacks_region, lacks_project)


def record_refusal_sql(kind: str, flags: Flags) -> str | None:
    """SQL for the reason why `record` makes its file unusable, or None if no record of this kind can."""
    if kind == "rest_jobs" and not (flags.region and flags.project):
        structure = '{"jobReference": {"jobId": "text", "location": "text", "projectId": "text"}}'
        # Parsing every record takes several times as long as finding that it has what the flags do not.
        wanted = [key for key, flag in (("location", flags.region), ("projectId", flags.project)) if not flag]
        has_all = " and ".join(
            rf"""regexp_matches(record, '"jobReference" ?: ?[{{][^{{}}]*"{key}" ?: ?"')""" for key in wanted
        )
        return f"""
            case when not ({has_all}) then
                list_transform([from_json(record, '{structure}').jobReference], lambda job: case
                    when job.jobId is null then null
                    when job.location is null and {not flags.region} then '{_NO_REGION}'
                    when job.projectId is null and {not flags.project} then '{_NO_PROJECT}'
                end)[1]
            end
        """
    if kind == "audit_entries" and not flags.region:
        return rf"""case when not regexp_matches(record, 'location\\*"\s*:\s*\\*"\w') then '{_NO_REGION}' end"""
    return None


def _refusal(lacks_region: bool, lacks_project: bool) -> str | None:
    if lacks_region and lacks_project:
        return "has no region and no project_id column. Load it with --region and --project"
    return _NO_REGION if lacks_region else _NO_PROJECT if lacks_project else None
