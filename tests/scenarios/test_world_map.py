import pytest
from msgspec.structs import replace

from maproom.core.maps.area_map import Area, AreaMap, Theatre
from maproom.tui.cli.common.map_preview import cramped
from support.world import WORLD

# Each border is listed once.
NEIGHBOURS = """
LON:SCO,NTH,NAT SCO:NTH,NAT CAN:WDC,NAT WDC:CAL,NAT PAR:LOR,PRO,BEN,NTH,NAT LOR:PRO,BEN,RUH,BAV PRO:LOM,SPA,WMD
NAF:LIB,WMD BER:RUH,BAV,SIL,DEN,POL,CZE,BLT RUH:BAV,BEN,DEN,NTH BAV:AUS,CZE SIL:POL,CZE PRU:POL,BAL,BLT
ROM:LOM,SIC,WMD,CMD LOM:AUS,YUG,WMD,CMD SIC:WMD,CMD LIB:EGY,CMD MOS:LEN,BYE,UKR,VOL LEN:BYE,FIN,BAL,BLT
BYE:UKR,POL,BAL UKR:VOL,CAU,POL,RMN,BLK CAU:VOL,TUR,PER,BLK VOL:URA URA:IRK BEN:NTH DEN:NTH,BLT NOR:SWE,NTH
SWE:FIN,BLT FIN:BLT BAL:POL,BLT POL:CZE,RMN,BLT CZE:AUS,HUN AUS:HUN,YUG HUN:RMN,YUG RMN:YUG,BUL,BLK YUG:BUL,GRE,CMD
BUL:GRE,TUR,BLK GRE:TUR,CMD,EMD TUR:IRQ,PER,BLK,EMD SPA:NAT,WMD EGY:IRQ,EMD,IND IRQ:PER PER:INA,IND
TOK:HOK,ECS,SOJ,PHS HOK:SOJ KOR:MAN,MAR,SOJ,ECS IRK:MAR,MAN,MON MAR:MAN,SOJ MAN:HEB,MON MON:HEB HEB:JIA,SZE,ECS
JIA:GUA,SZE,ECS GUA:SZE,INC,SCS SZE:BUR INC:SIA,SCS SIA:BUR,MAL,SCS BUR:INA,IND INA:IND MAL:IND,SCS,JVS JAV:IND,JVS
PHI:ECS,SCS,PHS NGU:PAP,BIS PAP:COR,SOL AUL:COR,JVS HAW:CPA,EPA CAL:EPA NAT:NTH,WMD,SAT SAT:IND NTH:BLT WMD:CMD,GIB
CMD:EMD,MLT EMD:BLK IND:JVS JVS:SCS,COR SCS:ECS,PHS ECS:SOJ,PHS,OKI PHS:CRS,SAI CRS:BIS,CPA,TRK BIS:SOL,RAB
SOL:NHB,COR,GDC COR:NHB NHB:CPA,ESP CPA:EPA,MID
"""


def test_the_painting_has_exactly_the_rules_borders():
    entries = (entry.split(":") for entry in NEIGHBOURS.split())
    listed = {frozenset((area, near)) for area, others in entries for near in others.split(",")}
    assert {frozenset((area, near)) for area, others in WORLD.borders().items() for near in others} == listed


def test_the_map_has_no_faults_or_warnings():
    assert [*WORLD.faults(), *WORLD.warnings(), *cramped(WORLD)] == []


def test_every_area_has_a_name_of_seven_cells_or_fewer():
    assert [area.id for area in WORLD.areas if len(area.short or area.name) > 7] == []


def stacked(grid, *rows):
    areas = tuple(Area(id=each, name=each) for each in "ABC")
    return AreaMap(grid=grid, areas=areas, theatres=tuple(Theatre(name=f"T{n}", row=r) for n, r in enumerate(rows)))


def test_only_links_join_theatres():
    chart = stacked("A B\nC C", 0, 1)
    assert chart.borders() == {"A": ("B",), "B": ("A",), "C": ()}
    assert replace(chart, links=(("B", "C"),)).borders()["C"] == ("B",)


@pytest.mark.parametrize(
    ("chart", "problem"),
    [
        (stacked("A B\nC C", 1), "don't share out"),
        (stacked("A B\nC C", 0, 0), "don't share out"),
        (stacked("A B\nC C", 0, 7), "don't share out"),
        (stacked("A B\nA C", 0, 1), "A is in two theatres"),
        (stacked("A B C\n~ ~ ~", 0, 1), "has no areas"),
    ],
)
def test_theatres_must_divide_the_grid_and_its_areas(chart, problem):
    (fault,) = chart.faults()
    assert problem in fault.problem
