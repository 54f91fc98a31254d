macros:
  - name: substeps_of
    description: The lines of all steps of one kind, such as `READ`, in an element of `job_stages`.
  - name: large_query_bytes
    description: The billed bytes from which a query's scans are looked at.
