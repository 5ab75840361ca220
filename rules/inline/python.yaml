# Each verb of pai_guard/effects/inline, with the calls that mean it. docs/inline-code.md explains the names.
read: >-
  .read_text .read_bytes file.read file.readline dotenv.dotenv_values
  dotenv.get_key pandas.read_csv pandas.read_json pandas.read_table linecache.getline linecache.getlines
parse: json.load yaml.safe_load yaml.load tomllib.load
read-lines: file.readlines fileinput.input
reader: configparser.ConfigParser configparser.RawConfigParser tarfile.open zipfile.ZipFile
read-operand: reader.read reader.add reader.write
read-tree: shutil.make_archive
stdin: "@sys.stdin @sys.stdin.buffer"
input: input
write: .write_text .write_bytes
append-file: file.write file.writelines
empty: os.truncate
create: Path.touch dotenv.set_key
make-folder: os.mkdir os.makedirs Path.mkdir
change-mode: os.chmod Path.chmod
open: open io.open codecs.open gzip.open builtins.open os.open Path.open aiofiles.open
delete: os.remove os.unlink .unlink
delete-tree: shutil.rmtree distutils.dir_util.remove_tree Path.rmtree
move: shutil.move os.rename os.renames os.replace Path.rename Path.replace Path.move
copy: shutil.copy shutil.copy2 shutil.copyfile
copy-tree: shutil.copytree
link: os.symlink os.link
change-folder: os.chdir
glob: glob.glob glob.iglob Path.glob
glob-below: Path.rglob
walk: os.walk Path.walk
children: Path.iterdir os.scandir
child-names: os.listdir
temporary: tempfile.mkdtemp tempfile.TemporaryDirectory tempfile.mktemp
temporary-file: tempfile.NamedTemporaryFile
descriptor-and-file: tempfile.mkstemp
temp-root: tempfile.gettempdir
shell: os.system asyncio.create_subprocess_shell
shell-captured: os.popen subprocess.getoutput subprocess.getstatusoutput pexpect.run pexpect.spawn
run: subprocess.run subprocess.call subprocess.check_call subprocess.Popen asyncio.create_subprocess_exec pty.spawn
run-captured: subprocess.check_output
replace-process: os.execv os.execvp os.execve os.execvpe os.execl os.execlp
evaluate: exec eval builtins.exec builtins.eval
print: print pprint.pprint pprint.pp sys.stdout.write sys.stderr.write rich.print
fetch: >-
  urllib.request.urlopen urllib2.urlopen requests.get requests.post httpx.get httpx.post base64.b64decode
  base64.urlsafe_b64decode base64.b32decode base64.b85decode base64.decodebytes bytes.fromhex binascii.unhexlify
  codecs.decode zlib.decompress marshal.loads
load-env: dotenv.load_dotenv
database: >-
  psycopg.connect psycopg2.connect pymysql.connect MySQLdb.connect mysql.connector.connect asyncpg.connect
  pymongo.MongoClient sqlalchemy.create_engine redis.Redis redis.StrictRedis redis.from_url
database-file: sqlite3.connect duckdb.connect aiosqlite.connect
sql: .execute .executescript .executemany .exec_driver_sql database.sql database.query
drop: .drop_database .drop_collection .drop_all database.drop
flush: .flushall .flushdb
all-rows: object.all
delete-rows: .delete_many rows.delete
update-rows: .update_many
import: __import__ importlib.import_module
members: list tuple set sorted reversed iter
same: >-
  dict compile os.fspath text.encode text.decode text.read object.copy list.copy
  sqlalchemy.text textwrap.dedent @text.stdout @text.text @text.content @text.name @Path.path @file.name
string: str Path.as_posix os.path.normpath
derive: repr json.dumps pprint.pformat base64.b64encode
name: os.getpid uuid.uuid4 time.time time.strftime len int sum round .count
numbers: range
path: pathlib.Path pathlib.PurePath pathlib.PosixPath os.path.join Path.joinpath
absolute: os.path.abspath os.path.realpath Path.resolve Path.absolute
expand-home: os.path.expanduser Path.expanduser
expand-variables: os.path.expandvars
parent: os.path.dirname @Path.parent
basename: os.path.basename @Path.name
suffix: "@Path.suffix"
path-parts: "@Path.parts"
home: pathlib.Path.home
cwd: os.getcwd pathlib.Path.cwd
environment: "@os.environ"
variable: os.getenv
argv: "@sys.argv"
interpreter: "@sys.executable"
strip: .strip .rstrip
lower: .lower
upper: .upper
lines: .splitlines
replace: text.replace
split: text.split Path.split
shell-words: shlex.split
shell-quote: shlex.quote
join: text.join
format: text.format
get: object.get
keys: object.keys
values: object.values
entries: object.items
append: list.append list.add list.insert
extend: list.extend
search: re.search
match: re.match
wildcard: fnmatch.fnmatch
is-folder: os.path.isdir Path.is_dir
is-file: os.path.isfile Path.is_file
starts-with: .startswith
ends-with: .endswith
each: map
filter: filter
member: getattr
