// The kinds that describe GPU work. A dstack file is looked up as the kind "dstack" of the group "".
