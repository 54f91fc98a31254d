unit_tests:
  - name: only_a_whole_rest_record_of_a_finished_job_is_a_final_listing
    model: loaded_jobs
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_key,project_id,job_id,state
          1,p,listed_twice,DONE
          2,p,listed_running,RUNNING
          3,p,redacted,DONE
          4,p,exported,
          5,p,child,DONE
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,project_id,source,state,is_redacted,parent_job_id
          1,p,rest,DONE,false,
          1,p,rest,DONE,false,
          2,p,rest,RUNNING,false,
          3,p,rest,DONE,true,
          4,p,export,DONE,false,
          5,p,rest,DONE,false,script
    expect:
      format: csv
      rows: |
        job_id,is_unfinished,has_final_listing
        listed_twice,false,true
        listed_running,true,false
        redacted,false,false
        exported,false,false
        child,false,false

  - name: periods_can_be_compared_if_they_lack_as_much_as_each_other
    model: period_gaps
    given:
      - input: ref('int_history_days')
        format: csv
        rows: |
          billing_date,day_number
          2025-06-02,1
          2025-06-03,2
          2025-06-04,3
          2025-06-05,4
      - input: ref('int_unknown_days')
        format: csv
        rows: |
          gap,subject,day_number,unknown_share
          jobs,us,2,1
          jobs,us,3,1
          held_slots,etl,4,0.005
    # The last two days lack one day, as do the two before them.
    expect:
      format: csv
      rows: |
        period,last_date,day_count,detail
        day,2025-06-03,1,The jobs of US are missing or unpriced over more of the later period.
        day,2025-06-05,1,The jobs of US are missing or unpriced over more of the earlier period.
        run,2025-06-03,1,The jobs of US are missing or unpriced over more of the later period.
        run,2025-06-05,1,The jobs of US are missing or unpriced over more of the earlier period.
