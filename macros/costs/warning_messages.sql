{% macro cost_warning_message() -%}
    case reason
        when 'no_price'
            then
                {{ slotbook.missing_price_message('region', 'sku', 'skus.unit') }}
                || case when sku like 'unknown%' then ' Or load the reservations, which name their edition.' else '' end
        when 'unknown_price_region'
            then
                'The contract rates for the region ' || region || ' apply to no job, and no list price knows that '
                || 'region. Check its spelling in prices.csv.'
        when 'hidden_bytes'
            then
                'Billed bytes are missing. BigQuery hides them on tables with row-level security, and an export '
                || 'needs the total_bytes_billed column.'
        when 'redacted' then 'The listing hid the details of these jobs. List them again with bigquery.jobs.listAll.'
        when 'unfinished' then 'They were last seen before they finished. Load them again.'
        when 'no_slot_time'
            then 'They pay for slots and their slot time is missing. Export them with total_slot_ms.'
        when 'no_reservation_id_column'
            then
                'Their export has no reservation_id column, which tells on-demand jobs from reservation jobs. '
                || 'Export them again with it.'
        when 'no_statement_type_column'
            then
                'Their export has no statement_type column, without which scripts would be charged twice. Export '
                || 'them again with it.'
        when 'unlinked_children'
            then
                'These scripts are left out because their children seem to be loaded, and charged, with no '
                || 'parent_job_id. Load the jobs from a source that has it.'
        when 'children_not_loaded'
            then
                'These scripts are charged for children that were never loaded, by the byte unless their '
                || 'reservation is known. slotbook pull and exports of JOBS have the children.'
        when 'model_type_unknown'
            then
                'CREATE_MODEL is charged at 50 times the on-demand price, an upper estimate: no record tells a '
                || 'known type of model. REST records and the query text name it, and the seed model_types prices it.'
        when 'spark_procedure'
            then
                'Spark procedures are charged for their slot time at the Enterprise pay-as-you-go price, outside any '
                || 'reservation.'
        when 'services_sku'
            then
                'Other services, such as Python UDFs or Earth Engine, worked for them. Google bills that slot time on '
                || 'its Services SKU, and their cost leaves it out.'
        when 'external_service'
            then
                'Other services, such as model training, worked for them. Google counts that work in their billed '
                || 'bytes and slot time, so nothing is added.'
        when 'commitment_start_unknown'
            then
                'A snapshot does not say when a commitment began, so it is taken to cover these days. Load '
                || 'CAPACITY_COMMITMENT_CHANGES, or the commitments from the Reservation API.'
        when 'cancelled' then 'Cancelled jobs are charged for all their billed bytes, an upper estimate.'
        when 'held_slots_unknown'
            then
                'Used slot time stands in for the slots held, which usually cost more. Load '
                || 'RESERVATIONS_TIMELINE or RESERVATION_CHANGES for these days, as slotbook pull --views does.'
        when 'idle_slots_unknown'
            then
                'RESERVATIONS_TIMELINE is missing for these days, so their idle slots are left out. slotbook status'
                || ' names the reservations.'
        when 'no_jobs'
            then 'A region has no jobs on these days, so its cost may be too low. slotbook status names the gaps.'
        when 'used_more_than_held'
            then
                'Their reservation used more slots than it held or could borrow, so its bill is too low. Export '
                || 'RESERVATIONS_TIMELINE for the whole admin project, with period_autoscale_slot_seconds.'
        when 'idle_outside_history'
            then
                'Slots held before the first loaded job or after the last count as idle. Load the jobs of those '
                || 'days, or leave the days out.'
        when 'partly_pulled'
            then
                'Only the jobs of a project or a folder were pulled, and others may run in these reservations. Their '
                || 'slots count as idle or are charged to the jobs that are loaded. Pull with --views organization.'
        when 'reservation_id_never_set'
            then
                'No row of their export has a reservation_id key, so all are taken to be outside reservations. If '
                || 'the export left that column out, export them again with it.'
        when 'statement_type_never_set'
            then
                'No row of their export has a statement_type key, so none is taken for a script. If the export left'
                || ' that column out, scripts are charged twice: export them again with it.'
    end
{%- endmacro %}
