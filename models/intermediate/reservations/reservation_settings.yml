models:
  - name: int_reservation_sightings
    description: >-
      Internal. One row per change or snapshot of a reservation, and per hour of its timeline with the same settings, in
      one shape. A NULL setting is one that the record does not tell, and zero or empty text one that is not set.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: reservation_key, description: "The admin project and name, in lower case."}
      - {name: admin_project_id, description: The project that owns the reservation.}
      - {name: reservation_name, description: Its name.}
      - {name: reservation_id, description: "Its id as jobs carry it, such as `admin:US.etl`."}
      - {name: source, description: "`snapshot`, `changes` or `timeline`."}
      - {name: last_time, description: "The time of the record, or the last minute that the row stands for."}
      - {name: action, description: "CREATE, UPDATE or DELETE for a change."}
      - {name: first_time, description: "The time of the record, or the first minute that the row stands for."}
      - name: covered_from
        description: >-
          The same, or for the earliest snapshot the start of the time that it covers.
      - {name: replaced_time, description: When the next change or snapshot replaced it. It orders those of one moment.}
      - {name: creation_time, description: "When the reservation was created, if this record tells."}
      - {name: edition, description: "The edition, in lower case."}
      - {name: baseline, description: The baseline slots.}
      - {name: may_borrow, description: Whether its settings let it use idle slots.}
      - {name: scaling_mode, description: "The scaling mode, in upper case."}
      - {name: target_job_concurrency, description: The target concurrency.}
      - {name: secondary_location, description: A failover reservation's second region.}
      - {name: is_standby, description: Whether this is the copy outside the region that it was created in.}
      - {name: reservation_group, description: The group that it is in.}
      - {name: labels, description: Its labels.}
      - {name: autoscale_max_slots, description: The most that autoscaling may add.}
      - {name: autoscaled_slots, description: The most autoscaled slots that it shows.}
      - {name: mode_max_slots, description: "BigQuery's `max_slots`, which goes with a scaling mode."}

  - name: int_reservation_settings
    description: >-
      Internal. One row per sighting of a reservation, with all its settings at that time, and the period in which it
      was the newest. It has no clock.
    data_tests:
      - slotbook.has_one_state_at_a_time: {arguments: {key: "region, reservation_key"}}
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: reservation_key, description: "The admin project and name, in lower case."}
      - {name: admin_project_id, description: The project that owns the reservation.}
      - {name: reservation_name, description: Its name.}
      - {name: reservation_id, description: "Its id as jobs carry it, such as `admin:US.etl`."}
      - {name: source, description: "`snapshot`, `changes` or `timeline`."}
      - {name: last_time, description: "The time of the record, or the last minute that the row stands for."}
      - {name: is_deleted, description: Whether the record is a deletion.}
      - {name: valid_from, description: The start of the period.}
      - {name: valid_to, description: "Its end, exclusive."}
      - {name: edition, description: "The edition, in lower case."}
      - {name: baseline, description: The baseline slots.}
      - {name: may_borrow, description: Whether its settings let it use idle slots.}
      - {name: scaling_mode, description: "The scaling mode, in upper case."}
      - {name: target_job_concurrency, description: The target concurrency.}
      - {name: secondary_location, description: A failover reservation's second region.}
      - {name: is_standby, description: Whether this is the copy outside the region that it was created in.}
      - {name: reservation_group, description: The group that it is in.}
      - {name: labels, description: Its labels.}
      - name: max_slots
        description: >-
          As in held_reservations, but NULL where records show autoscaling and none its maximum.
      - {name: most_autoscaled_slots, description: The most autoscaled slots that any record shows.}
      - {name: settings_time, description: "As in held_reservations, up to this row."}

  - name: int_known_reservations
    description: >-
      Internal. One row per reservation that jobs or records tell of by the clock, and whether it is gone.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: reservation_key, description: "The admin project and name, in lower case."}
      - {name: admin_project_id, description: The project that owns the reservation.}
      - {name: reservation_name, description: Its name.}
      - {name: reservation_id, description: "Its id as jobs carry it, such as `admin:US.etl`."}
      - {name: edition, description: "From the newest record or job that has one, or `unknown_edition`."}
      - name: gone_reason
        description: >-
          `deleted`, `no_longer_listed`, `timeline_ended` or `never_listed`. NULL while it exists, or may.
