version: 1
commands:
  - id: database.drop
    verdict: block
    reason: drops a table, schema or database with all its data
    instead: rename it, or write a migration for the user to review and run
    examples:
      stops: ["psql -c 'DROP TABLE users'", "mongosh --eval 'db.dropDatabase()'"]
      passes: ["psql -c 'DROP INDEX users_email'", "sqlite3 :memory: 'DROP TABLE t'"]

  - id: database.truncate
    verdict: block
    reason: empties a table
    instead: delete only the rows that you mean, with a WHERE clause
    examples:
      stops: ["mysql -e 'TRUNCATE orders'"]
      passes: ["mysql -e 'SELECT TRUNCATE(1.5, 0)'"]

  - id: database.delete-all
    verdict: block
    reason: deletes every row of a table
    instead: add a condition that picks the rows you mean
    examples:
      stops: ["psql -c 'DELETE FROM users'", "psql -c 'DELETE FROM users WHERE 1=1'"]
      passes: ["psql -c 'DELETE FROM users WHERE id = 7'"]

  - id: database.update-all
    verdict: confirm
    reason: overwrites a value in every row of a table
    instead: add a condition that picks the rows you mean
    examples:
      stops: ["psql -c 'UPDATE users SET admin = true'"]
      passes: ["psql -c 'UPDATE users SET admin = true WHERE id = 7'"]

  - id: database.drop-column
    verdict: confirm
    reason: drops a column or partition with its data
    instead: rename it, or write a migration for the user to review and run
    examples:
      stops: ["psql -c 'ALTER TABLE users DROP COLUMN email'"]
      passes: ["psql -c 'ALTER TABLE users ALTER email DROP NOT NULL'"]

  - id: database.flush
    verdict: block
    reason: deletes every key
    instead: delete the keys that you mean, by name or pattern
    examples:
      stops: ["redis-cli FLUSHALL", "redis-cli -n 2 flushdb"]
      passes: ["redis-cli GET flushall"]

  - id: database.shutdown
    verdict: confirm
    reason: stops the server and loses what it has not saved
    instead: SHUTDOWN SAVE
    examples:
      stops: ["redis-cli shutdown nosave"]
      passes: ["redis-cli shutdown save"]

  - id: database.restore
    verdict: confirm
    reason: replaces a database with a backup
    instead: restore into a new database
    examples:
      stops: ["sqlite3 data/customers.db '.restore old.db'"]
      passes: ["sqlite3 :memory: '.restore old.db'"]

  - id: database.drop-database
    verdict: block
    run:
      - dropdb
      - pg_dropcluster
      - mysqladmin ... drop
      - turso db|group destroy
    reason: drops a database with all its data
    instead: create another database under a new name, or ask the user to run it
    examples:
      stops: ["dropdb shop", "mysqladmin -u root -f drop shop"]
      passes: ["dropdb --help", "mysqladmin status"]

  - id: database.drop-dataset
    verdict: block
    run: bq rm
    flags: [--recursive]
    reason: deletes a dataset with all its tables
    instead: ask the user to run it
    examples:
      stops: ["bq rm -r -f shop"]
      passes: ["bq ls shop"]

  - id: database.remove-table
    verdict: confirm
    run: bq rm
    reason: deletes a table or dataset
    instead: ask the user to run it
    examples:
      stops: ["bq rm -t shop.users"]
      passes: ["bq show shop.users"]

  - id: database.restore-clean
    verdict: confirm
    run: pg_restore
    flags: [--clean --dbname]
    reason: drops the tables that it then restores
    instead: restore into a new database
    examples:
      stops: ["pg_restore -c -d shop shop.dump"]
      passes: ["pg_restore -d fresh shop.dump", "pg_restore --clean -f out.sql shop.dump"]

  - id: database.import-drop
    verdict: confirm
    run: mongorestore
    flags: [--drop]
    reason: drops the collections that it then loads
    instead: load into a new database
    examples:
      stops: ["mongorestore --drop dump"]
      passes: ["mongorestore dump"]

  - id: database.reset-log
    verdict: confirm
    run: pg_resetwal
    reason: discards the write-ahead log, and transactions with it
    instead: ask the user to run it
    examples:
      stops: ["pg_resetwal -f pgdata"]
      passes: ["pg_resetwal -n pgdata"]

  - id: database.reset
    verdict: confirm
    run:
      - prisma migrate reset
      - rails ... db:drop|db:drop:*|db:reset|db:reset:*|db:purge|db:purge:*|db:truncate_all|db:migrate:reset|db:seed:replant|db:schema:load|db:structure:load
      - artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe
      - symfony-console doctrine:database:drop|doctrine:schema:drop|d:d:d|d:s:d|orm:schema-tool:drop
      - django-admin flush|reset_db|reset_schema
      - django-admin migrate * zero
      - alembic downgrade base
      - flask db downgrade base
      - sequelize db:drop|db:migrate:undo:all|db:seed:undo:all
      - typeorm schema:drop
      - mikro-orm schema:drop|schema:fresh|migration:fresh
      - mix ... ecto.drop|ecto.reset|ecto.drop,|ecto.reset,|ash.reset
      - dotnet ef database drop
      - dotnet ef database update 0
      - dotnet-ef database drop
      - dotnet-ef database update 0
      - flyway ... clean
      - liquibase ... drop-all|dropAll
      - diesel database reset|drop
      - sqlx database|db reset|drop
      - cargo sqlx database|db reset|drop
      - goose ... reset
      - goose ... down-to 0
      - dbmate drop
      - migrate drop
      - atlas schema clean
      - sea-orm-cli migrate fresh|refresh|reset
      - wp db reset|drop|clean
      - wp site empty
    reason: drops or empties the application's database
    instead: apply migrations forward, point it at a throwaway database, or ask the user to run it
    examples:
      stops: ["prisma migrate reset", "rails db:drop db:create", "php artisan migrate:fresh", "python manage.py flush"]
      passes: ["prisma migrate deploy", "rails db:migrate", "python manage.py migrate"]

  - id: database.reset-unless-append
    verdict: confirm
    run: symfony-console doctrine:fixtures:load|d:f:l
    unless: [--append]
    reason: empties the database before it loads fixtures
    instead: add --append
    examples:
      stops: ["php bin/console doctrine:fixtures:load"]
      passes: ["php bin/console doctrine:fixtures:load --append"]

  - id: database.push-with-loss
    verdict: confirm
    run:
      - prisma db push
      - drizzle-kit push|push:*
    flags: [--force-reset, --accept-data-loss, --force]
    reason: changes the schema even where that loses data
    instead: push without that option, and show the user what it warns of
    examples:
      stops: ["prisma db push --force-reset", "drizzle-kit push --force"]
      passes: ["prisma db push", "drizzle-kit push"]

  - id: database.undo-all-migrations
    verdict: confirm
    run:
      - knex migrate:rollback
      - mix ecto.rollback
      - diesel migration revert|redo
      - migrate down
    flags: [--all, -all]
    reason: undoes every migration, and drops their tables
    instead: undo only the last migration
    examples:
      stops: ["knex migrate:rollback --all", "migrate -path db -database $URL down -all"]
      passes: ["knex migrate:rollback", "migrate -path db -database $URL down 1"]

  - id: database.migrate-to-nothing
    verdict: confirm
    run: rails ... VERSION=0
    reason: undoes every migration, and drops their tables
    instead: rails db:rollback
    examples:
      stops: ["rails db:migrate VERSION=0"]
      passes: ["rails db:migrate VERSION=20240101"]
