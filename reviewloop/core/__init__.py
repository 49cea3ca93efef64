"""What every part of the service needs: users, access, transactions, the audit log and the outbox."""
