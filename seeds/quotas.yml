seeds:
  - name: quotas
    description: >
      Which of Google's quotas bound a capacity plan? One row per quota and region, at its default. Google raises some
      on request, so edit a row to match yours. From the page "Quotas and limits" (`quotas`), with the Omni regions from
      `locations`, and `standard_organization_slots` from "Understand BigQuery editions" (`editions-intro`). The slots
      of one Standard reservation, and of one project on demand, are in `edition_limits`.
    config:
      column_types: {region: string, most: integer}
    columns:
      - name: quota
        description: >
          What is counted. `region_slots`: slots in one region, of all editions together. `continuous_slots`: those of
          a reservation with a CONTINUOUS assignment. `standard_reservations` and `reservations`: Standard ones, and all
          others, per admin project and region. `standard_organization_slots` and `on_demand_organization_slots`: an
          organization's slots. `admin_projects`: per organization and region. `on_demand_cpu_seconds_per_mib`: the CPU
          that an on-demand query may use, which Google calls approximate.
        data_tests: [not_null]
      - {name: region, description: "The region, in lower case. NULL for every region with no row of its own."}
      - {name: most, description: The most that is allowed., data_tests: [not_null]}
      - {name: title, description: "Google's name for the quota, where it has one.", data_tests: [not_null]}
