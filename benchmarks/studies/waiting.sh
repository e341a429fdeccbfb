# A simulator that takes a second, and whose outputs are its parameters.
read -r point
echo "$point"
exec sleep 1
