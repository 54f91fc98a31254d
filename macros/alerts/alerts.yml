macros:
  - {name: day_number, description: "A date as the days since 1970, with which both engines do arithmetic alike."}
  - {name: date_of_day, description: The date of a `day_number`.}
  - {name: is_weekend, description: Whether a `day_number` is a Saturday or a Sunday.}
  - {name: judged_day, description: The `day_number` of the last billing day that had ended by the clock.}
  - {name: monthly_budget, description: "The session variable or var `slotbook_budget`, in US dollars. NULL if unset."}
  - {name: habit_days, description: How many days show what is usual for a project or a reservation.}
  - {name: working_week_days, description: The days of a week that are no weekend.}
