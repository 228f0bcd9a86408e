"""What the library returns, as plain classes, so that whatever shows a result needs no worker."""
