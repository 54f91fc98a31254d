unit_tests:
  - name: a_label_is_personal_by_a_whole_word_of_its_key
    model: personal_labels
    given:
      - input: ref('label_keys')
        rows: [{label_key: looker-context-user_id}, {label_key: email}, {label_key: team}, {label_key: superuser}]
    expect:
      rows: [{label_key: looker-context-user_id}, {label_key: email}]
