"""Works out the smallest change of CSS that removes a finding, and judges whether a change worked."""
