create table jobs (id text primary key, kind text not null, payload text);
