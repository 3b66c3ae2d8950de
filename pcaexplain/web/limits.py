"""What one request may cost."""

SECONDS = 10
UPLOAD_MB = 5
UNPACKED_MB = 50
WORKERS = 4
THREADS = 64  # they only wait for the workers, so a whole class can have one each
LONGEST_QUERY = 4000  # proxies refuse much longer addresses
