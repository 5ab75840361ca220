# Clients. An option with the role `sql` holds statements; one with `sql-file` names a file of them.
psql|pgcli|usql|ysqlsh:
  options: >-
    -c|--command=sql -f|--file=sql-file -d|--dbname= -h|--host= -p|--port= -U|--username= -v|--set|--variable=
    -o|--output=write -L|--log-file=append -P|--pset= -F|--field-separator= -R|--record-separator= -T|--table-attr=
  style: prefixes
  handler: databases:sql_options
mysql|mariadb|mycli|mysqlsh:
  options: >-
    -e|--execute=sql --init-command=sql --file=sql-file -u|--user= -p|--password=? -h|--host= -P|--port= -D|--database=
    -S|--socket= --defaults-file= --defaults-extra-file= --ssl-ca= --ssl-cert= --ssl-key=
  handler: databases:sql_options
sqlite3|sqlite|duckdb|litecli|sqlcipher:
  style: long
  options: >-
    -cmd=sql -c|-s|-e=sql -init=sql-file -f=sql-file -separator= -newline= -nullvalue= -vfs= -mmap= -maxsize=
    -lookaside== -pagecache== -readonly -help
  inert: -help
  handler: databases:sqlite
clickhouse-client:
  options: &clickhouse -q|--query=sql --queries-file=sql-file -h|--host= --port= -u|--user= --password= -d|--database=
  handler: databases:sql_options
clickhouse:
  subcommands:
    client: {options: *clickhouse, handler: "databases:sql_options"}
cqlsh:
  options: -e|--execute=sql -f|--file=sql-file -u|--username= -p|--password= -k|--keyspace=
  handler: databases:sql_options
sqlcmd|osql:
  options: -Q|-q|--query=sql -i|--input-file=sql-file -o=write -S= -U= -P= -d= -h= -s= -v= -l= -t=
  handler: databases:sql_options
sqlplus|isql: {handler: "databases:sql_options"}
cockroach:
  subcommands:
    sql: {options: -e|--execute=sql -f|--file=sql-file --url= --host= -d|--database=, handler: "databases:sql_options"}
snowsql|trino|presto|spark-sql|beeline|hive:
  options: -q|--query|-e|--execute=sql -f|--filename|--file=sql-file
  handler: databases:sql_options
bq:
  options: --project_id= --location= --dataset_id= --format= --dry_run
  inert: --dry_run
  subcommands:
    query: {options: --destination_table= --parameter= -n|--max_rows=, operands: sql, handler: "databases:sql_operands"}
    rm: {options: -r|--recursive -f|--force, operands: text}
turso:
  subcommands:
    db:
      subcommands:
        shell: {options: --location= --instance= --proxy=, operands: text sql, handler: "databases:sql_operands"}
mongosh|mongo:
  options: >-
    --eval= -f|--file= --host= --port= -u|--username= -p|--password= --authenticationDatabase= --tlsCAFile=
    --tlsCertificateKeyFile=
  handler: databases:mongo
redis-cli|valkey-cli|keydb-cli:
  style: ordered
  options: >-
    -h= -p= -s= -a|--pass= -u= -n= -r= -i= -d= -D= -t= --user= --cacert= --cacertdir= --cert= --key= --sni= --pattern=
    --count= --eval= --rdb= --cluster=
  handler: databases:redis

# Administration.
dropdb: {options: -h|--host= -p|--port= -U|--username= -V|--version, inert: --version, operands: text}
dropuser: {operands: text}
pg_dropcluster: {operands: text}
pg_resetwal: {options: -n|--dry-run, inert: --dry-run}
mysqladmin|mariadb-admin:
  options: -u|--user= -p|--password=? -h|--host= -P|--port= -S|--socket=
  operands: text
pg_dump|pg_dumpall: {options: -f|--file=write -h= -p= -U= -d= -t= -n= -F=, operands: text}
pg_restore:
  options: >-
    -c|--clean -d|--dbname= -h|--host= -p|--port= -U|--username= -f|--file=write -j|--jobs= -F|--format= -t|--table=
    -n|--schema= -l|--list
  inert: --list
  operands: read
mongorestore|mongoimport: {options: --drop --dryRun, inert: --dryRun}

# Frameworks.
prisma:
  options: --schema= --config= -h|--help
  subcommands:
    db:
      subcommands:
        execute: {options: --file=sql-file --url=, handler: "databases:sql_options"}
drizzle-kit: {options: --config= -h|--help}
rails|rake:
  options: -e|--environment= -f|--rakefile= -n|--dry-run -T|--tasks -D|--describe -h|--help
  inert: --dry-run --tasks --describe
  operands: text
  subcommands:
    runner|r: {handler: "interpreters:rails_runner"}
    dbconsole|db: {handler: "databases:sql_options"}
artisan:
  options: --env= --database= --pretend -h|--help
  inert: --pretend
  operands: text
  subcommands:
    tinker: {options: --execute=, handler: "interpreters:tinker"}
symfony-console|doctrine: {options: -e|--env= --dump-sql --dry-run -h|--help, inert: --dump-sql --dry-run}
django-admin|manage.py|django-admin.py:
  options: --settings= --database= --pythonpath= --plan --fake -h|--help
  inert: --plan
  subcommands:
    shell|shell_plus: {options: -c|--command=, handler: "interpreters:django_shell"}
    dbshell: {handler: "databases:sql_operands"}
alembic: {options: -c|--config= -n|--name= -x= --sql -h|--help, inert: --sql}
flask: {options: -A|--app= -e|--env-file=envfile -d|--directory= --sql, inert: --sql}
knex: {options: --knexfile= --env= --cwd= -h|--help}
sequelize|sequelize-cli: {options: --env= --config= --url=}
typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm:
  options: -d|--dataSource= -h|--help
  subcommands:
    query: {handler: "databases:sql_operands"}
mikro-orm: {options: -r|--run}
dotnet-ef: {options: -p|--project= -s|--startup-project= -c|--context= --dry-run -h|--help, inert: --dry-run}
flyway: {style: long, operands: text}
liquibase: {options: --url= --changelog-file= --defaults-file= --username= --password=}
diesel: {options: --database-url= --config-file= -a|--all -h|--help}
sqlx: {options: -D|--database-url= --source= --target-version= --dry-run -h|--help, inert: --dry-run}
goose: {style: long, options: -dir= -table= -env=envfile}
dbmate: {options: -u|--url= -e|--env= --env-file=envfile -d|--migrations-dir= -s|--schema-file= -h|--help}
migrate: {style: long, options: -path= -database= -source= -all}
atlas: {options: -u|--url= --env= -c|--config= --dry-run -h|--help, inert: --dry-run}
sea-orm-cli: {options: -u|--database-url= -d|--migration-dir=}
wp: {options: --path= --url=, subcommands: {db: {subcommands: {query: {handler: "databases:sql_operands"}}}}}
cypher-shell: {options: -a|--address= -u|--username= -p|--password= -d|--database= -f|--file=read, handler: "databases:cypher"}
