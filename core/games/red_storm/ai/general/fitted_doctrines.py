from maproom.core.games.red_storm.ai.general.doctrine import Doctrine
DOCTRINES = {
"pact": Doctrine(hit=.2,city_hit=.6,push=.1,aim_target=.1,attack_now=1.5,attack_later=1,second_rank=.25,exposure=.04,trap=.03,city=.6,approach=.15,raid=.3,garrison=.02,screen=.02,line=.03,aim_line=.1,ground=.03,unsupplied=.15,from_enemy=.01,from_city=.012,from_aim=.005,first_attack=.5,support=1.2,fighters=.15),
"nato": Doctrine(hit=.15,city_hit=.5,push=.08,aim_target=.1,attack_now=1,attack_later=.5,second_rank=.1,exposure=.12,trap=.05,city=1,approach=.25,raid=.7,garrison=.2,screen=.08,line=.08,aim_line=.1,ground=.02,unsupplied=.1,from_enemy=.012,from_city=.001,from_aim=.005,first_attack=.5,support=1.2,fighters=.3),
}
