-- The only model that is enabled on other adapters, so that `--select package:recaudit` reaches the start hook's message.
select 1 as unused
