models:
  - name: int_job_signs
    description: >
      Internal. One row per job and feature that its own records show it to use, wherever it ran. A job that failed
      before it did any work has none.
    columns:
      - {name: job_key, description: The job.}
      - {name: feature, description: Its key in `edition_features`.}
      - {name: evidence, description: "The sign that shows it. Of several, the first in order of text."}
      - {name: has_run_there, description: "Whether the job succeeded, and not from the cache."}
      - {name: edition, description: "The edition that its record names, else `unknown_edition`."}
