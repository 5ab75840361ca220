curl|curlie:
  options: >-
    -o|--output= -O|--remote-name|--remote-name-all --output-dir= --url= -T|--upload-file=read -K|--config=read
    -d|--data|--data-binary|--data-ascii|--json= --data-raw= --data-urlencode|--url-query|--variable= -F|--form= --form-string=
    -H|--header= -X|--request= -u|--user= -A|--user-agent= -e|--referer= -b|--cookie= -c|--cookie-jar=write -x|--proxy=
    -D|--dump-header=write --trace=write --trace-ascii=write --stderr=write -w|--write-out= -m|--max-time= --connect-timeout=
    --retry= --retry-delay= --retry-max-time= --max-redirs= -r|--range= -C|--continue-at= -z|--time-cond= -E|--cert= --key=
    --cacert= --capath= --netrc-file= --resolve= --connect-to= --proto= --unix-socket= --limit-rate= --oauth2-bearer=
    --aws-sigv4= --interface= --noproxy= -U|--proxy-user= -Q|--quote= -V|--version -h|--help
  inert: --version
  handler: network:curl
wget|wget2:
  options: >-
    -O|--output-document= -P|--directory-prefix= -o|--output-file=write -a|--append-output=append -i|--input-file=read
    --post-file=read --body-file=read --post-data= --body-data= --method= --header= -U|--user-agent= -t|--tries= -T|--timeout=
    -e|--execute= -w|--wait= -l|--level= -A|--accept= -R|--reject= --user= --password= --certificate= --private-key=
    --ca-certificate= --spider
  handler: network:wget
http|https|xh|xhs|httpie:
  options: -o|--output=write -a|--auth= -A|--auth-type= --cert= --cert-key= --verify= --session= -p|--print= --timeout= --raw=
  output: fetched
  handler: network:httpie
aria2c|fetch|lynx|w3m|links: {options: -o|--out|--output=write, output: fetched}
nc|ncat|netcat: {options: -e|--exec|-c|--sh-exec= -p= -w= -s= -i= -x= -o=write --ssl-key= --ssl-cert=, operands: text, output: fetched}
socat: {handler: "network:socat", output: fetched}
telnet|dig|nslookup|host: {operands: text, output: fetched}
ping|traceroute|whois|ss|netstat|ssh-keyscan: {operands: text}
grpcurl: {style: long, options: -key= -cert= -cacert= -d= -H=, operands: text, output: fetched}
sftp|ssh-copy-id|sshfs: {options: -i= -F= -o= -P= -p= -b=read, operands: text}
mail|mailx|mutt|sendmail: {options: -a|-A|--attach=read -s=, operands: text}

# Keys. One that is used, and not shown, has the role `text`.
openssl:
  style: long
  options: -in=read -out=write -keyout=write -key= -inkey= -signkey= -CA= -CAkey= -CAfile= -cert= -passin= -passout= -pass= -subj= -config=
  subcommands:
    x509|req|crl|verify|s_client|s_server|ca: {options: -in=, operands: text}
    rsa|pkey|ec|dsa: {options: -in= -noout -text -pubout -pubin, handler: "keys:openssl_key"}
    dgst|sha256|sha1|sha512|md5: {options: -sign= -verify= -signature= -hmac=, operands: text}
    rand: {operands: text, output: name}
    enc|base64|aes-256-cbc|aes-128-cbc|aes256|des3: {options: -d|-decrypt|--decrypt -k= -K= -iv= -kfile=, handler: "keys:cipher"}
gpg|gpg2:
  options: >-
    -o|--output=write -d|--decrypt -r|--recipient= -u|--local-user= --default-key= --homedir= --keyring= --passphrase=
    --passphrase-file= --keyserver= --export-secret-keys|--export-secret-key|--export-secret-subkeys|--reveal
    --import|--verify|--show-keys|--hide --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-keys|--delete-secret-and-public-key
  handler: keys:cipher
age|rage: {options: -o|--output=write -d|--decrypt -i|--identity= -r|--recipient= -R|--recipients-file=, handler: "keys:cipher"}
age-keygen: {options: -o|--output=write -y|--hide, operands: text, handler: "credentials:unless_saved"}
ssh-keygen: {options: -f= -t= -b= -C= -N= -P= -F= -R= -E= -m= -s= -I= -n= -V= -Y= -a= -O= -r= -z=, handler: "keys:ssh_keygen"}
ssh-add: {operands: text}
mkcert: {style: long, options: -key-file=write -cert-file=write, operands: text}
keytool|jarsigner|apksigner|codesign|cosign|minisign|certbot: {operands: text}
