schema_version: 1
skill: app-ux-eval
target: clinic-pilot
mode: deep
ran_at: '2026-12-25T17:14:04+00:00'
capture_path: 6-qa-and-training/app-screenshot-capture_manifest.yaml
artifact_refs:
  learn_build_id: learn-7
  deliver_build_id: deliver-9
overall_score: 10.0
overall_score_pre_cap: 10.0
verdict: pass
summary: 'Approve: 10 of 10 against a threshold of 7; 2 of 2 journeys pass.'
dimensions:
  clarity:
    score: 10.0
    weight: 0.15
    reason: "level 3 in 2 of 2 graded; journey-deliver-submit: no developer's name in frames children to sent"
  flow_predictability:
    score: 10.0
    weight: 0.15
    reason: 'level 3 in 2 of 2 graded; journey-deliver-submit: no screen comes or goes without a cause in frames children to sent'
  error_recovery:
    score: 10.0
    weight: 0.15
    reason: 'level 3 in 1 of 1 graded; journey-deliver-bad-age: the user gets past the error in frame age-refused'
  time_budget:
    score: 10.0
    weight: 0.1
    reason: 'level 3 in 2 of 2 graded; journey-deliver-submit: 13 steps for frames children to sent, or 65 s of 90 s'
  journey_completion:
    score: 10.0
    weight: 0.15
    reason: 'level 3 in 2 of 2 graded; journey-deliver-submit: frame sent confirms that the journey is done'
  capture_robustness:
    score: 10.0
    weight: 0.3
    reason: 'level 3 in 1 of 1 graded; journey-deliver-bad-age: frame age-refused refuses the bad input'
per_item:
- ref: journey-deliver-submit
  journey: journey-deliver-submit
  is_smoke: true
  score: 10.0
  verdict: pass
  note: No deduction; frame sent confirms that the journey is done.
  hard_deductions: []
  dimensions:
    clarity:
      level: 3
      score: 10.0
      measured: true
      reason: no developer's name in frames children to sent; the stray spaces in the case list are known platform rendering (ace#2692)
      frames: []
      source: rule
    flow_predictability:
      level: 3
      score: 10.0
      measured: true
      reason: no screen comes or goes without a cause in frames children to sent
      frames: []
      source: rule
    error_recovery:
      level: null
      score: null
      measured: false
      reason: no error shows in frames children to sent
      frames: []
      source: rule
    time_budget:
      level: 3
      score: 10.0
      measured: true
      reason: 13 steps for frames children to sent, or 65 s of 90 s
      frames: []
      source: rule
    journey_completion:
      level: 3
      score: 10.0
      measured: true
      reason: frame sent confirms that the journey is done
      frames: []
      source: rule
    capture_robustness:
      level: null
      score: null
      measured: false
      reason: not a negative path
      frames: []
      source: rule
  not_reached: []
  unaccounted: []
  unreadable_frames: []
- ref: journey-deliver-bad-age
  journey: journey-deliver-bad-age
  is_smoke: false
  score: 10.0
  verdict: pass
  note: No deduction; frame sent confirms that the journey is done.
  hard_deductions: []
  dimensions:
    clarity:
      level: 3
      score: 10.0
      measured: true
      reason: no developer's name in frames age-typed to sent
      frames: []
      source: rule
    flow_predictability:
      level: 3
      score: 10.0
      measured: true
      reason: no screen comes or goes without a cause in frames age-typed to sent
      frames: []
      source: rule
    error_recovery:
      level: 3
      score: 10.0
      measured: true
      reason: the user gets past the error in frame age-refused
      frames: []
      source: rule
    time_budget:
      level: 3
      score: 10.0
      measured: true
      reason: 10 steps for frames age-typed to sent, or 50 s of 60 s
      frames: []
      source: rule
    journey_completion:
      level: 3
      score: 10.0
      measured: true
      reason: frame sent confirms that the journey is done
      frames: []
      source: rule
    capture_robustness:
      level: 3
      score: 10.0
      measured: true
      reason: frame age-refused refuses the bad input
      frames: []
      source: rule
  not_reached: []
  unaccounted: []
  unreadable_frames: []
auto_surfaced: []
not_reached: []
gate:
  threshold: 7.0
  disposition: approve
rubric_version: 1
inputs:
  digests:
    3-commcare/app-test-cases.yaml: d53277bbc3b3b0ab90087c344eb5716261c8d8e45843b591a0767b05daa29881
    6-qa-and-training/app-screenshot-capture_manifest.yaml: 69ee4dbb17c14af7d67e11e4a59863a509d4529e89a3f74885bd688a26355039
    6-qa-and-training/not-reached.yaml: 814642e491b61ed1a0666ec6dec5b382871e246ffe545403fb052f2a9a725c88
    the frames of journey-deliver-submit: 6423f62d52af234243b90f504c2521b00611280364be15fbda6318c781dcbcaf
    the frames of journey-deliver-bad-age: cec82e7c90234dd2082c9eb0617f8e6658277cffe3f0005bbce27156a981963c
    the recipe of journey-deliver-submit: e8b1333bc73cde94db23ce16f81f5b31468872b45136126e13158fc610e2b94b
    the recipe of journey-deliver-bad-age: 7c4ecc114f35bd778cc462014698f1e2e793f886bb8e93ba54e4c4ef1bf2681a
  flows: null
  test_cases: null
