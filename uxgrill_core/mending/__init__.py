"""Works out the least change of CSS that removes a finding, and judges whether a change held."""
